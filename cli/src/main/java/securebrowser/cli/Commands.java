package securebrowser.cli;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import securebrowser.cli.action.PageCommand;
import securebrowser.cli.action.RunCommand;
import securebrowser.cli.admin.ExchangeCommands;
import securebrowser.cli.admin.LoginCommands;
import securebrowser.cli.admin.ProfileCommand;
import securebrowser.cli.admin.SecretCommand;
import securebrowser.cli.admin.SiteCommand;
import securebrowser.cli.admin.StatusCommand;
import securebrowser.cli.admin.SystemCommands;
import securebrowser.cli.admin.TokenCommand;
import securebrowser.cli.client.SshHost;
import securebrowser.cli.connect.ConnectCommand;
import securebrowser.cli.log.LogCommand;
import securebrowser.cli.log.RulesCommand;
import securebrowser.cli.proof.DemoCommand;
import securebrowser.cli.proof.VerifyCommand;
import securebrowser.cli.serve.ServeCommands;
import securebrowser.cli.shell.SessionCommand;
import securebrowser.cli.shell.Verb;
import securebrowser.cli.shell.Verbs;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.SiteName;
import securebrowser.config.UserJson;
import securebrowser.config.Version;
import securebrowser.console.ErrorOutput;

/** The tree of commands, from which the help, the man page and the completion are made. */
@Command(
    name = "secure-browser",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Commands.Provider.class,
    description = "A signed-in browser for agents, with the login out of their reach.",
    footer = "%nExit status: 0 done, 1 failed, 2 wrong call, 3 a person is needed.",
    subcommands = {
      StatusCommand.class,
      SiteCommand.class,
      ProfileCommand.class,
      RulesCommand.class,
      LogCommand.class,
      SecretCommand.class,
      TokenCommand.class,
      ConnectCommand.class,
      PageCommand.class,
      RunCommand.class,
      SessionCommand.class,
      VerifyCommand.class,
      DemoCommand.class
    })
final class Commands {
  /** Supplies {@code --version}. */
  static final class Provider implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"secure-browser " + Version.current()};
    }
  }

  // What other browser tools call a command of ours.
  private static final Map<String, String> OTHER_NAMES =
      Map.of(
          "goto",
          "open",
          "navigate",
          "open",
          "evaluate",
          "eval",
          "take_screenshot",
          "screenshot",
          "read",
          "get",
          "text",
          "get",
          "key",
          "press",
          "quit",
          "close",
          "exit",
          "close",
          "refresh",
          "reload");

  private Commands() {}

  static int run(String[] arguments) {
    // A login has left our terminal, so Ctrl-C would not reach it.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> ProcessHandle.current().children().forEach(ProcessHandle::destroy)));
    return tree()
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler(Commands::wrongCall)
        .setExecutionExceptionHandler(
            (problem, line, parsed) ->
                ErrorOutput.fail(problem, parsed.originalArgs().contains("--json")))
        .execute(arguments);
  }

  @Command(hidden = true)
  static void manual() {
    System.out.print(Manual.of(tree()));
  }

  @Command(hidden = true)
  static void completion() {
    System.out.print(picocli.AutoComplete.bash("secure-browser", tree()));
  }

  private static CommandLine tree() {
    CommandLine root = new CommandLine(new Commands());
    for (Class<?> group :
        List.of(
            LoginCommands.class,
            ExchangeCommands.class,
            SystemCommands.class,
            ServeCommands.class)) {
      CommandLine.getCommandMethods(group, null).forEach(root::addSubcommand);
    }
    for (Verb verb : Verbs.all()) {
      CommandSpec spec = CommandSpec.create().name(verb.name());
      spec.usageMessage().description(verb.description()).customSynopsis(verb.synopsis());
      verb.flags()
          .forEach(
              flag ->
                  spec.addOption(CommandLine.Model.OptionSpec.builder(flag).hidden(true).build()));
      root.addSubcommand(
          spec.addPositional(
              CommandLine.Model.PositionalParamSpec.builder()
                  .arity("0..*")
                  .type(String[].class)
                  .hidden(true)
                  .build()));
    }
    return root.registerConverter(SiteName.class, text -> converted(text, SiteName::new))
        .registerConverter(SshHost.class, text -> converted(text, SshHost::new))
        .registerConverter(ProfileName.class, text -> converted(text, ProfileName::new));
  }

  private static <T> T converted(String text, Function<String, T> parser) {
    try {
      return parser.apply(text);
    } catch (Failure e) {
      throw new CommandLine.TypeConversionException(Failure.describe(e));
    }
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
    return UserJson.hint(
        command.parent() == null ? OTHER_NAMES.getOrDefault(word, word) : word, known);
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
