package securebrowser.gate;

import securebrowser.core.config.Layout;
import securebrowser.gate.browser.Server;
import securebrowser.gate.policy.Catalog;

/** Prints the content of {@code cache/tools.json}. The installer runs it as the secrets user. */
public final class ToolCacheMain {
  private ToolCacheMain() {}

  public static void main(String[] words) {
    Layout layout = Layout.installed();
    System.out.print(new Catalog(layout, () -> Server.schemas(layout)).cacheContent());
  }
}
