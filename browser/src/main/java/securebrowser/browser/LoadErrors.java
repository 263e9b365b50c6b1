package securebrowser.browser;

import java.util.Optional;

/** The causes behind those of Chromium's network errors whose names mislead or say nothing. */
public final class LoadErrors {
  private LoadErrors() {}

  /** The cause and its remedy, for a text that holds a name such as {@code ERR_CERT_INVALID}. */
  public static Optional<String> explain(String error) {
    if (error.contains("ERR_CERT_AUTHORITY_INVALID")) {
      return Optional.of(
          "its certificate is untrusted; if its CA is yours, put the CA's .crt file in /usr/local/share/ca-certificates and run: sudo update-ca-certificates");
    }
    if (error.contains("CLIENT_AUTH")) {
      return Optional.of(
          "it requires a client certificate, which secure-browser cannot present; use an address of the site that needs none");
    }
    return error.contains("ERR_CERT_")
        ? Optional.of(
            "its certificate is untrusted: it has expired, is revoked, or names another host; have the site's owner renew it")
        : Optional.empty();
  }
}
