package securebrowser.console;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.SiteName;
import securebrowser.config.UserJson;
import securebrowser.config.Version;

/** The top of the tree of commands, and how one is parsed, run and reported. */
@Command(
    name = "secure-browser",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = CommandTree.Provider.class,
    description = "A signed-in browser for agents, with the login out of their reach.",
    footer = "%nExit status: 0 done, 1 failed, 2 wrong call, 3 a person is needed.")
public final class CommandTree {
  /** Supplies {@code --version}. */
  static final class Provider implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"secure-browser " + Version.current()};
    }
  }

  private CommandTree() {}

  /** Each class is a command, or else a group whose methods are commands. */
  public static CommandLine of(Class<?>... commands) {
    CommandLine root = new CommandLine(new CommandTree());
    for (Class<?> command : commands) {
      if (command.isAnnotationPresent(Command.class)) {
        root.addSubcommand(command);
      } else {
        CommandLine.getCommandMethods(command, null).forEach(root::addSubcommand);
      }
    }
    return root;
  }

  public static int run(CommandLine tree, String[] arguments) {
    // A login has left our terminal, so Ctrl-C would not reach it.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> ProcessHandle.current().children().forEach(ProcessHandle::destroy)));
    return tree.registerConverter(SiteName.class, converter(SiteName::new))
        .registerConverter(ProfileName.class, converter(ProfileName::new))
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler(CommandTree::wrongCall)
        .setExecutionExceptionHandler(
            (problem, line, parsed) ->
                ErrorOutput.fail(problem, parsed.originalArgs().contains("--json")))
        .execute(arguments);
  }

  /** Makes a type's own refusal a wrong call. */
  public static <T> CommandLine.ITypeConverter<T> converter(Function<String, T> parser) {
    return text -> {
      try {
        return parser.apply(text);
      } catch (Failure e) {
        throw new CommandLine.TypeConversionException(Failure.describe(e));
      }
    };
  }

  private static String nearestTo(ParameterException problem) {
    if (!(problem instanceof CommandLine.UnmatchedArgumentException wrong)
        || wrong.getUnmatched().isEmpty()) {
      return "";
    }
    CommandSpec command = problem.getCommandLine().getCommandSpec();
    String word = wrong.getUnmatched().get(0).replaceFirst("^(browser|secure)_|=.*", "");
    Set<String> known =
        new TreeSet<>(
            word.startsWith("-") ? command.optionsMap().keySet() : command.subcommands().keySet());
    return UserJson.hint(word, known);
  }

  private static int wrongCall(ParameterException problem, String[] arguments) {
    return ErrorOutput.fail(
        new Arguments.Wrong(
            String.valueOf(problem.getMessage())
                    .replaceFirst("^Unmatched arguments? \\w+ index \\d+", "unexpected")
                + nearestTo(problem)
                + "; see: "
                + problem.getCommandLine().getCommandSpec().qualifiedName()
                + " --help"),
        List.of(arguments).contains("--json"));
  }
}
