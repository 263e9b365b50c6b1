package securebrowser.gate;

import java.util.Optional;
import securebrowser.common.Arguments;
import securebrowser.common.Names;
import securebrowser.common.ProfileName;

/**
 * What a caller may ask of any gate. None of it gives anything.
 *
 * @param remote closes this host's own networks; {@code bin/ssh-entry} always sets it
 * @param throwaway says that the session ends with the command that starts it
 */
record GateOptions(
    Optional<ProfileName> profile, Optional<String> task, boolean remote, boolean throwaway) {
  /** Takes all that is left of a command line. Anything else in it makes a wrong call. */
  static GateOptions restOf(Arguments arguments) {
    GateOptions options =
        new GateOptions(
            arguments.option("--profile", ProfileName::new),
            arguments.option("--task", name -> Names.check("task", name)),
            arguments.flag("--remote"),
            arguments.flag("--throwaway"));
    arguments.end();
    return options;
  }
}
