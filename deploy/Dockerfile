# Any image with Node 20.19 or later, npm and bash will do as the base.
ARG BASE_IMAGE=node:24-slim

FROM ${BASE_IMAGE} AS build
WORKDIR /source
COPY . .
RUN npm pack --pack-destination /tmp && npm install --global --prefix /opt/howdah --no-audit --no-fund /tmp/howdah-*.tgz

FROM ${BASE_IMAGE}
COPY --from=build /opt/howdah /opt/howdah
COPY deploy/conf /etc/hadoop
RUN for command in hadoop hdfs yarn mapred; do \
      printf '#!/bin/sh\nexec howdah %s "$@"\n' $command > /opt/howdah/bin/$command && chmod +x /opt/howdah/bin/$command; \
    done \
 && useradd --create-home hadoop \
 && install -d -o hadoop /data
ENV PATH=/opt/howdah/bin:$PATH HADOOP_CONF_DIR=/etc/hadoop MALLOC_ARENA_MAX=1
USER hadoop
WORKDIR /home/hadoop
CMD ["howdah", "--help"]
