package securebrowser.signin.carry;

import java.util.Locale;
import securebrowser.common.Origin;
import securebrowser.common.StateItem;

/**
 * A {@code Set-Cookie} header, and who sent it.
 *
 * @param domain without a leading dot
 */
public record SetCookie(Origin from, String name, String value, String domain) {
  public static SetCookie parse(Origin from, String header) {
    String[] parts = header.split(";", -1);
    String domain = from.host();
    for (int i = 1; i < parts.length; i++) {
      String[] attribute = parts[i].split("=", 2);
      if (attribute[0].strip().equalsIgnoreCase("domain")
          && attribute.length == 2
          && !attribute[1].isBlank()) {
        domain = Domains.bare(attribute[1].strip().toLowerCase(Locale.ROOT));
      }
    }
    int equals = parts[0].indexOf('=');
    return new SetCookie(
        from,
        parts[0].substring(0, Math.max(equals, 0)).strip(),
        parts[0].substring(equals + 1).strip(),
        domain);
  }

  /** Whether it has the cookie's name and domain. */
  boolean names(StateItem cookie) {
    return name.equals(cookie.name()) && domain.equals(Domains.bare(cookie.scope()));
  }

  @Override
  public String toString() {
    return name + " from " + from;
  }
}
