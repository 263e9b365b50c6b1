package securebrowser.common;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/**
 * What is known of one site's saved login beyond Playwright's format.
 *
 * @param id new at each sign-in
 * @param checkedAt when the login was last proved
 * @param scriptReadable whether page script could get at a credential
 * @param keys the items that the sign-in saved
 * @param helperState the identity provider's session, which no gate gets
 * @param account the user name, where it is known
 * @param proof the helper's own note of the page that proved the login
 */
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public record SignIn(
    String id,
    Instant signedInAt,
    Instant checkedAt,
    @JsonSetter(nulls = Nulls.FAIL) boolean scriptReadable,
    Set<StateItem.Key> keys,
    BrowserState helperState,
    Optional<String> account,
    Optional<String> proof) {
  public SignIn checked(Instant now, Optional<String> newProof) {
    return new SignIn(id, signedInAt, now, scriptReadable, keys, helperState, account, newProof);
  }

  public SignIn readableByScript() {
    return new SignIn(id, signedInAt, checkedAt, true, keys, helperState, account, proof);
  }

  public SignIn withoutHelperState() {
    BrowserState none = BrowserState.EMPTY;
    return new SignIn(id, signedInAt, checkedAt, scriptReadable, keys, none, account, proof);
  }
}
