package securebrowser.cli;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import securebrowser.cli.client.LoginRunner;
import securebrowser.config.ProfileRow;
import securebrowser.console.JsonOption;
import securebrowser.console.TextTable;

/** {@code profile ls}. */
@Command(name = "ls", description = "List the profiles, with their sites, last use and users.")
final class ProfileList implements Runnable {
  @Mixin private JsonOption json = new JsonOption();

  @Override
  public void run() {
    List<ProfileRow> rows =
        List.of(LoginRunner.installed().report("--profiles", ProfileRow[].class));
    TextTable.print(rows, json.isGiven(), "", "name", "sites", "last_use", "in_use_by", "problem");
  }
}
