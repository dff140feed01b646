import { words } from "../core/words.js";
import { useSaved } from "../settings/saving.js";
import { checkbox } from "../ui/fields.js";
import { row, rows, section } from "../ui/layout.js";
import { whenLoaded } from "../ui/states.js";
import { getDeviceSettings, setDeviceSettings } from "./requests.js";

const t = words({
  computer: ["This computer", "这台电脑"],
  title: ["Memory learns from my conversations", "记忆从我的会话中学习"],
  about: [
    "Whether this computer hands finished turns over for learning, and a task's first message for recall. It holds for this computer only, at once.",
    "这台电脑是否把结束的轮次交给记忆学习，并把任务的第一条消息交给记忆召回。只对这台电脑生效，改后立即生效。",
  ],
});

export function HandOverSetting() {
  const { loaded, change } = useSaved(getDeviceSettings, setDeviceSettings);
  return section(
    t("computer"),
    whenLoaded(loaded, ({ hand_over }) =>
      rows(
        row(
          { key: "hand_over", title: t("title"), about: t("about") },
          checkbox(t("title"), hand_over, (on) => change({ hand_over: on }), { role: "switch" }),
        ),
      ),
    ),
  );
}
