package securebrowser.e2e.rig;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** A person: a sudo terminal, and a browser of their own with the printed link open. */
public final class Person implements AutoCloseable {
  public final Wire terminal;
  public final Page page;
  public final String link;
  private final Playwright playwright =
      Playwright.create(
          new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
  private final Browser browser;

  public Person(Machine machine, String command) {
    terminal = new Wire(machine.asRoot("exec secure-browser " + command));
    link = Agent.find(lineWith("Open http"), "(http://127.0.0.1:\\S+)");
    Path chromium =
        Path.of(
            Run.of(List.of("sh", "-c", "command -v chromium || command -v google-chrome"), "")
                .ok());
    browser =
        playwright.chromium().launch(new BrowserType.LaunchOptions().setExecutablePath(chromium));
    page = visit();
  }

  public Page visit() {
    Page visitor = browser.newPage(new Browser.NewPageOptions().setViewportSize(1100, 640));
    visitor.navigate(link);
    visitor.waitForSelector("#code");
    return visitor;
  }

  public void typeCode() {
    terminal.send(page.innerText("#code").toLowerCase(Locale.ROOT));
    lineWith("Admitted");
  }

  public String lineWith(String words) {
    List<String> lines = new ArrayList<>();
    try {
      return Stream.generate(terminal::line)
          .peek(lines::add)
          .filter(line -> line.contains(words))
          .findFirst()
          .orElseThrow();
    } catch (NullPointerException silence) {
      if (page != null) {
        screenshot("silence");
      }
      throw new AssertionError("no line with " + words + " in " + lines, silence);
    }
  }

  /** Moves the mouse to a point of the remote page, which is 1280 wide. */
  public com.microsoft.playwright.Mouse at(double x, double y) {
    var box = page.locator("#screen").boundingBox();
    page.mouse()
        .move(
            box.x + x * box.width / 1280,
            box.y + y * box.width / 1280,
            new com.microsoft.playwright.Mouse.MoveOptions().setSteps(5));
    return page.mouse();
  }

  public void click(double x, double y) {
    at(x, y).down();
    page.mouse().up();
  }

  public void screenshot(String name) {
    page.screenshot(new Page.ScreenshotOptions().setPath(Path.of("target", name + ".png")));
  }

  @Override
  public void close() {
    playwright.close();
    terminal.close();
  }
}
