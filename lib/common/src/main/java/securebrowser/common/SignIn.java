package securebrowser.common;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What is known of one site's saved login beyond Playwright's format.
 *
 * @param id new at each sign-in
 * @param first the id of the first sign-in since the last logout, unless this is that one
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
    Optional<String> first,
    Instant signedInAt,
    Instant checkedAt,
    @JsonSetter(nulls = Nulls.FAIL) boolean scriptReadable,
    Set<Flag> flags,
    Set<StateItem.Key> keys,
    BrowserState helperState,
    Optional<String> account,
    Optional<String> proof) {

  /** A login that rotates is lent to one browser at a time, unless another takes a person. */
  public enum Flag {
    ROTATES,
    NEEDS_PERSON,
    LENT
  }

  /**
   * What all sign-ins since the last logout share, so that a gate can tell a renewal from a logout.
   */
  public String series() {
    return first.orElse(id);
  }

  /** Whether only one browser at a time may hold the login. */
  public boolean servesOne() {
    return flags.contains(Flag.ROTATES) && !flags.contains(Flag.NEEDS_PERSON);
  }

  public SignIn checked(Instant now, Optional<String> newProof) {
    return with("checked_at", now).with("proof", newProof);
  }

  /** Older than a sign-in made now, even if the clock has been set back. */
  public SignIn before(Instant now) {
    return signedInAt.isAfter(now) ? with("signed_in_at", now.minusMillis(1)) : this;
  }

  public SignIn readableByScript() {
    return with("script_readable", true);
  }

  public SignIn toggled(Flag flag) {
    Stream<Flag> all = Stream.of(Flag.values());
    return with("flags", all.filter(it -> flags.contains(it) != (it == flag)).toList());
  }

  public SignIn withoutHelperState() {
    return with("helper_state", BrowserState.EMPTY);
  }

  private SignIn with(String key, Object value) {
    ObjectNode tree = (ObjectNode) Records.tree(this);
    return Records.read(tree.set(key, Records.tree(value)), SignIn.class);
  }
}
