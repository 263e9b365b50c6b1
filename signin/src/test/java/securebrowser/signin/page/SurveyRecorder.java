package securebrowser.signin.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.Route;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import securebrowser.pages.Load;
import securebrowser.pages.Recordings;
import securebrowser.pages.Survey;

/**
 * Records surveys with a real Chromium. It runs only when named; see the README beside the data.
 */
class SurveyRecorder {
  private static final Path DATA = Path.of("src/test/resources/securebrowser/pages");
  private static final Path FORMS =
      Path.of("../e2e/src/test/resources/securebrowser/e2e/forms.txt");
  private static final String FRAMED =
      "<form method=post action=/session><input name=user><input name=pass type=password><button>OK</button></form>";

  @Test
  void recordPagesThatHaveNoFile() throws IOException {
    try (Playwright playwright =
        Playwright.create(
            new Playwright.CreateOptions()
                .setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")))) {
      Browser browser =
          playwright
              .chromium()
              .launch(
                  new BrowserType.LaunchOptions()
                      .setArgs(List.of("--host-resolver-rules=MAP * ~NOTFOUND"))
                      .setExecutablePath(
                          Path.of(System.getProperty("chromium", "/usr/bin/chromium"))));
      for (Path source :
          List.of(FORMS, FORMS.resolveSibling("between.txt"), DATA.resolve("pages.txt"))) {
        List<String> cases = List.of(Files.readString(source).split("\n== "));
        for (String text : cases.subList(1, cases.size())) {
          String[] parts = text.split("\n", 2);
          String name =
              parts[0].replaceFirst(" \\|.*", "").toLowerCase(Locale.ROOT).replaceAll("\\W+", "-");
          Path file = DATA.resolve("recorded/" + name + ".json");
          if (!Files.exists(file)) {
            Files.writeString(file, Recordings.text(survey(browser, parts[1])));
          }
        }
      }
    }
  }

  private static Survey survey(Browser browser, String html) {
    try (Page page = browser.newPage()) {
      page.route(
          "**",
          route ->
              route.fulfill(
                  new Route.FulfillOptions()
                      .setContentType("text/html; charset=utf-8")
                      .setBody(
                          "<!doctype html>"
                              + (route.request().url().endsWith("/framed") ? FRAMED : html))));
      page.navigate(Recordings.SITE.checkUrl());
      Survey survey =
          new SurveyedPage(page, Recordings.SITE, page::url, () -> new Load(200, "", "", 0, false))
              .survey();
      assertThat(survey.signs().loading()).as(html).isFalse();
      return survey;
    }
  }
}
