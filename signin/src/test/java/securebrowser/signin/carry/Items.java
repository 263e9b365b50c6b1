package securebrowser.signin.carry;

import static java.nio.charset.StandardCharsets.UTF_8;

import securebrowser.common.BrowserState;
import securebrowser.common.Records;

/** States of one item, which is named c. */
final class Items {
  private Items() {}

  static BrowserState cookie(String domain, String value, boolean httpOnly) {
    return parse(
        "{'cookies': [{'name': 'c', 'value': '%s', 'domain': '%s', 'path': '/', 'httpOnly': %s}]}"
            .formatted(value, domain, httpOnly));
  }

  static BrowserState storage(String origin) {
    return parse(
        "{'origins': [{'origin': '%s', 'localStorage': [{'name': 'c', 'value': '1'}]}]}"
            .formatted(origin));
  }

  private static BrowserState parse(String json) {
    return Records.read(json.replace('\'', '"').getBytes(UTF_8), BrowserState.class);
  }
}
