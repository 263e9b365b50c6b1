package securebrowser.config.browser;

import securebrowser.common.Origin;

/**
 * An exact origin, or {@code https://*.example.com}: every subdomain, but not the domain itself.
 */
public record OriginPattern(Origin base, boolean subdomains) {
  public static OriginPattern parse(String text) {
    return new OriginPattern(Origin.parse(text.replace("://*.", "://")), text.contains("://*."));
  }

  public boolean matches(Origin origin) {
    // A name with a final dot reaches the same server.
    String host = origin.host().replaceFirst("\\.$", "");
    return origin.scheme().equals(base.scheme())
        && origin.port() == base.port()
        && (subdomains ? host.endsWith("." + base.host()) : host.equals(base.host()));
  }

  @Override
  public String toString() {
    return subdomains ? base.toString().replace("://", "://*.") : base.toString();
  }
}
