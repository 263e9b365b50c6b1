package securebrowser.common;

import java.net.IDN;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Locale;
import java.util.regex.Pattern;

/** Host names, in the one spelling that a browser gives them. */
public final class Hosts {
  private static final Pattern DOMAIN = Pattern.compile("(?!\\.)(?!.*\\.\\.)[a-z0-9_.-]{1,254}");
  private static final Pattern ENDS_IN_NUMBER = Pattern.compile("(.*\\.)?(\\d+|0x[0-9a-f]*)\\.?");
  private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
  private static final Pattern IPV4 = Pattern.compile(OCTET + "(\\." + OCTET + "){3}");
  private static final Pattern IPV6 = Pattern.compile("\\[[0-9a-f:.]{2,45}]");

  // The JDK maps these four by the rules of 2003, to another domain than a browser would open.
  private static final Pattern IDNA_DEVIATION = Pattern.compile("[\\u00df\\u03c2\\u200c\\u200d]");

  private Hosts() {}

  /** Whether a cookie for {@code domain} (a leading dot adds subdomains) is sent to the host. */
  public static boolean cookieReaches(String domain, String host) {
    return domain.startsWith(".") ? ("." + host).endsWith(domain) : host.equals(domain);
  }

  static String canonical(String written) {
    String host = written.toLowerCase(Locale.ROOT);
    if (IDNA_DEVIATION.matcher(host).find()) {
      throw new Failure("write the host " + Text.quote(written) + " in its xn-- form");
    }
    try {
      if (IPV6.matcher(host).matches()) {
        return ipv6(InetAddress.getByName(host).getHostAddress());
      }
      host = IDN.toASCII(host, IDN.ALLOW_UNASSIGNED);
    } catch (IllegalArgumentException | UnknownHostException e) {
      throw invalid(written);
    }
    if (!(ENDS_IN_NUMBER.matcher(host).matches() ? IPV4 : DOMAIN).matcher(host).matches()) {
      throw invalid(written);
    }
    return host;
  }

  private static String ipv6(String groups) {
    if (groups.contains(".")) {
      throw new Failure("write an IPv4 address with dots, not inside an IPv6 address");
    }
    String text = ":" + groups + ":";
    for (int zeros = 8; zeros >= 2 && !text.contains("::"); zeros--) {
      text = text.replaceFirst(":" + "0:".repeat(zeros), "::");
    }
    return "[" + text.replaceAll("^:(?!:)|(?<!:):$", "") + "]";
  }

  private static Failure invalid(String host) {
    return new Failure(Text.quote(host) + " is not a host name or a plainly written IP address");
  }
}
