package securebrowser.gate;

import java.util.Optional;
import securebrowser.common.Arguments;
import securebrowser.common.Names;
import securebrowser.common.ProfileName;

/** What a caller may ask of any gate. */
record GateOptions(Optional<ProfileName> profile, Optional<String> task) {
  /** Takes all that is left of a command line. Anything else in it makes a wrong call. */
  static GateOptions restOf(Arguments arguments) {
    GateOptions options =
        new GateOptions(
            arguments.option("--profile", ProfileName::new),
            arguments.option("--task", name -> Names.check("task", name)));
    arguments.end();
    return options;
  }
}
