package securebrowser.gate.traffic;

import java.util.Locale;
import securebrowser.gate.mask.PageText;

/** How a request ended. The log has the name in lower case. */
enum RequestOutcome {
  SENT("was sent"),
  APPROVED("was approved by a person"),
  REFUSED("is refused by %s"),
  DECLINED("was refused by a person, who was asked because of %s"),
  UNANSWERED("is refused, because nobody answered in time what %s asks"),
  ABANDONED("was never sent, because its page or its browser gave it up while %s held it"),
  CROWDED("is refused, because " + Holds.MAX_HELD + " requests already wait for a person under %s"),
  OUTDATED("is refused, because the rules changed while %s held it"),
  UNRECORDED(
      "is refused, because it could not be written to the audit trail; check the free disk space");

  private final String words;

  RequestOutcome(String words) {
    this.words = words;
  }

  PageText of(JudgedRequest judged) {
    return judged.told(words.replace("%s", judged.reason()));
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
