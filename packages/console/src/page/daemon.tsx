import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Actions, DaemonView, LocalProcess } from "../views";
import { notifyOfFailure } from "./notices";
import { State } from "./parts";
import { act } from "./requests";

type Action = Actions["control"]["action"];

const offers: Record<LocalProcess["state"], Partial<Record<Action, string>>> = {
  running: { pause: "Pause", restart: "Restart", kill: "Kill" },
  paused: { resume: "Resume", restart: "Restart", kill: "Kill" },
  down: { restart: "Start" },
};

export function Daemon({ daemon: { title, state, detail, process } }: { daemon: DaemonView }): VNode {
  return (
    <div class="daemon">
      <strong>{title}</strong>
      <State badge={state} />
      {process && <Controls process={process} />}
      {detail && <span class="detail">{detail}</span>}
    </div>
  );
}

function Controls({ process: { name, state } }: { process: LocalProcess }): VNode {
  const [isBusy, setBusy] = useState(false);
  const order = (action: Action): void => {
    if (isBusy) return;
    setBusy(true);
    void act("control", { name, action })
      .catch(notifyOfFailure)
      .finally(() => setBusy(false));
  };
  return (
    <span class="controls" aria-busy={isBusy}>
      {Object.entries(offers[state]).map(([action, label]) => (
        <button
          // Pause and Resume are one button, so that it keeps the focus.
          key={action.replace("resume", "pause")}
          type="button"
          class={action === "kill" ? "small danger" : "small"}
          aria-label={`${label} ${name}`}
          onClick={() => order(action as Action)}
        >
          {label}
        </button>
      ))}
    </span>
  );
}
