package securebrowser.config;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import securebrowser.common.SecretRef;

/**
 * One of a site file's {@code steps}.
 *
 * @param value the text to type or the option to pick; empty for a click and for a secret
 * @param secret empty for {@code "secret": "human"}, a field that only a person can fill
 */
public record SiteStep(
    Action action, String selector, Optional<String> value, Optional<SecretRef> secret) {
  private static final int MAX_STEPS = 50;

  /** What a step does with its element. */
  public enum Action {
    CLICK,
    FILL,
    SELECT;

    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static List<SiteStep> parseAll(UserJson json, Optional<SecretRef> seed) {
    if (json.items().size() > MAX_STEPS) {
      throw json.error("at most " + MAX_STEPS + " steps are allowed; remove some");
    }
    return json.items().stream().map(item -> parse(item, seed)).toList();
  }

  private static SiteStep parse(UserJson json, Optional<SecretRef> seed) {
    json.only("click", "fill", "select", "value", "secret");
    List<Action> actions =
        Stream.of(Action.values()).filter(action -> json.get(action.key()).isPresent()).toList();
    if (actions.size() != 1) {
      throw json.error(
          "a step has exactly one of click, fill and select; write it like {\"click\": \"text=Next\"}");
    }
    Action action = actions.get(0);
    Optional<String> value =
        json.get("value").isPresent()
            ? Optional.of(json.get("value").text().orElse(""))
            : Optional.empty();
    boolean byHand = action == Action.FILL && json.get("secret").json().asText().equals("human");
    Optional<SecretRef> secret =
        byHand ? Optional.empty() : json.get("secret").optional(SecretRef::new);
    boolean complete =
        switch (action) {
          case CLICK -> value.isEmpty() && secret.isEmpty();
          case FILL -> value.isPresent() != (byHand || secret.isPresent());
          case SELECT -> value.isPresent() && secret.isEmpty();
        };
    if (!complete) {
      throw json.error(
          "fill takes a value or a secret, select takes a value, and click takes neither");
    }
    if (secret.isPresent() && secret.equals(seed)) {
      throw json.get("secret")
          .error("would type the seed of the one-time code; use selectors.code");
    }
    return new SiteStep(action, json.get(action.key()).required(text -> text), value, secret);
  }
}
