package securebrowser.gate.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import securebrowser.common.SiteName;
import securebrowser.common.config.Config;
import securebrowser.common.config.Site;
import securebrowser.common.os.SafeFiles;
import securebrowser.common.os.Subprocess;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.reply.Reply;
import securebrowser.keeper.Reports;

/**
 * Sign-in for an agent that has no shell. The helper runs as a process of its own, as it always
 * does.
 */
final class SiteTools {
  private SiteTools() {}

  static Reply sites(Call call) {
    return call.reply()
        .value(new Reports(call.context.config()).sites(Optional.of(call.profile.name())));
  }

  static Reply login(Call call) {
    Config config = call.context.config();
    Site site = config.site(new SiteName(call.arguments.get("site").asString()));
    if (!site.profile().equals(call.profile.name())) {
      throw new ToolError(
          ToolError.Code.REFUSED,
          site.name()
              + " is not a site of the profile "
              + call.profile.name()
              + "; secure_sites lists those that are");
    }
    String line =
        SafeFiles.orFail(
            "run the login helper",
            () -> {
              Process helper =
                  Subprocess.builder(
                          List.of(
                              config.layout().launcher("login").toString(), site.name().value()),
                          Map.of("SUDO_USER", System.getProperty("securebrowser.caller", "")))
                      .redirectError(ProcessBuilder.Redirect.DISCARD)
                      .start();
              CompletableFuture.anyOf(helper.onExit(), call.request.cancelled()).join();
              helper.toHandle().destroy();
              return new String(helper.getInputStream().readAllBytes(), UTF_8).strip();
            });
    if (!line.startsWith("OK ")) {
      throw new ToolError(
          ToolError.Code.FAILED,
          line.isEmpty() ? "the login helper gave no answer; run: secure-browser status" : line);
    }
    return call.reply().text(line);
  }
}
