# Any Debian image with Node 20.19 or later and npm will do as the base.
ARG BASE_IMAGE=node:24-slim

FROM ${BASE_IMAGE} AS build
WORKDIR /source
COPY . .
RUN npm pack --pack-destination /tmp \
 && npm install --global --prefix /opt/howdah --no-audit --no-fund /tmp/howdah-*.tgz \
 && for command in hadoop hdfs yarn mapred; do \
      printf '#!/bin/sh\nexec howdah %s "$@"\n' $command > /opt/howdah/bin/$command; \
    done \
 && cp deploy/bin/* /opt/howdah/bin/ \
 && cp -r deploy/conf /opt/howdah/conf \
 && chmod -R a+rX /opt/howdah && chmod a+x /opt/howdah/bin/*

FROM ${BASE_IMAGE}
RUN apt-get update \
 && apt-get install --yes --no-install-recommends python3 python-is-python3 \
 && rm -rf /var/lib/apt/lists/* /var/cache/apt/archives/*.deb \
 && useradd --create-home --shell /bin/bash hadoop \
 && install -d -o hadoop -g hadoop /data
COPY --from=build /opt/howdah /opt/howdah
# /dev/shm is empty at each start, so no "ready" is left from an earlier one.
ENV PATH=/opt/howdah/bin:$PATH HOWDAH_CLUSTER_DIR=/data/cluster HOWDAH_HEALTH_DIR=/dev/shm/howdah MALLOC_ARENA_MAX=1 LANG=C.UTF-8
USER hadoop
WORKDIR /home/hadoop
HEALTHCHECK --interval=3s --timeout=10s --start-period=3m CMD ["howdah-health"]
CMD ["howdah", "cluster", "run", "--gateway", "0.0.0.0", "-D", "howdah.security.trusted-network=true"]
