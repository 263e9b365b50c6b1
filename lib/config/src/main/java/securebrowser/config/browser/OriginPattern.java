package securebrowser.config.browser;

import securebrowser.common.Origin;

/**
 * An exact origin, or {@code https://*.example.com}: every subdomain, but not the domain itself.
 */
public record OriginPattern(Origin base, boolean subdomains) {
  public static OriginPattern parse(String text) {
    Origin base = Origin.parse(text.replace("://*.", "://"));
    return new OriginPattern(
        new Origin(base.scheme(), hostOf(base), base.port()), text.contains("://*."));
  }

  public boolean matches(Origin origin) {
    String host = hostOf(origin);
    return origin.scheme().equals(base.scheme())
        && origin.port() == base.port()
        && (subdomains ? host.endsWith("." + base.host()) : host.equals(base.host()));
  }

  @Override
  public String toString() {
    return subdomains ? base.toString().replace("://", "://*.") : base.toString();
  }

  // A name with a final dot reaches the same server.
  private static String hostOf(Origin origin) {
    return origin.host().replaceFirst("\\.$", "");
  }
}
