package securebrowser.common.state;

import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Set;
import securebrowser.common.json.Json;

/**
 * What is known of one site's saved session beyond Playwright's format.
 *
 * @param id new at each sign-in
 * @param checkedAt when the helper last proved the session
 * @param scriptReadable whether page script could read a credential
 * @param keys the items that the helper saved
 * @param helperState the identity provider's session, which no gate loads
 */
public record SignIn(
    String id,
    Instant signedInAt,
    Instant checkedAt,
    boolean scriptReadable,
    Set<String> keys,
    BrowserState helperState) {

  static SignIn parse(Json json) {
    return new SignIn(
        json.get("id").asString(),
        Instant.parse(json.get("signed_in_at").asString()),
        Instant.parse(json.get("checked_at").asString()),
        !json.get("script_readable").equals(Json.of(false)),
        new LinkedHashSet<>(json.get("keys").asStrings()),
        BrowserState.parse(json.get("helper_state")));
  }

  SignIn checked(Instant now) {
    return new SignIn(id, signedInAt, now, scriptReadable, keys, helperState);
  }

  Json toJson() {
    return Json.object()
        .put("id", id)
        .put("signed_in_at", signedInAt.toString())
        .put("checked_at", checkedAt.toString())
        .put("script_readable", scriptReadable)
        .put("keys", Json.strings(keys))
        .put("helper_state", helperState.toJson());
  }
}
