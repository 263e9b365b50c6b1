package securebrowser.keeper;

import securebrowser.common.Arguments;
import securebrowser.common.ProfileName;

/** {@code bin/mcp-server}: the keeper of one gate. It starts when the gate first needs it. */
public final class GateKeeperMain {
  private GateKeeperMain() {}

  public static void main(String[] words) {
    EntryPoint.run(
        (config, audit) -> {
          Arguments arguments = new Arguments(words, "mcp-server [--profile NAME] [--task NAME]");
          ProfileName profile = config.choose(arguments.option("--profile", ProfileName::new));
          return new GateService(
                  config,
                  profile,
                  audit.with("session", System.getProperty("securebrowser.session", "")))
              .serve();
        });
  }
}
