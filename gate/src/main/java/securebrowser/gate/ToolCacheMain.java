package securebrowser.gate;

import securebrowser.common.config.Layout;
import securebrowser.gate.browser.Driver;
import securebrowser.gate.policy.Catalog;

/** Prints the content of {@code cache/tools.json}. The installer runs it as the secrets user. */
public final class ToolCacheMain {
  private ToolCacheMain() {}

  public static void main(String[] words) {
    Layout layout = Layout.installed();
    System.out.print(new Catalog(layout, () -> Driver.schemas(layout)).cacheContent());
  }
}
