package securebrowser.keeper;

import java.io.IOException;
import java.nio.file.Path;
import securebrowser.common.Names;
import securebrowser.common.ProfileName;
import securebrowser.common.SafeFiles;
import securebrowser.common.SiteName;

/**
 * The install's places and users, as the launcher gave them.
 *
 * @param root the settings and the entry points
 * @param code the programs of this version, which outlast an upgrade
 * @param caller who ran sudo
 */
record Install(Path root, Path code, Path home, String loginUser, String gateUser, String caller) {
  static Install fromLauncher() {
    Path root = Path.of(given("install"));
    Path code = Path.of(given("code"));
    Path home = Path.of(given("home"));
    return new Install(root, code, home, given("login-user"), given("gate-user"), given("caller"));
  }

  static String given(String name) {
    return System.getProperty("securebrowser." + name, "");
  }

  Path fileOf(SiteName site) {
    return root.resolve("sites.d/" + site + ".json");
  }

  Path fileOf(ProfileName profile) {
    return root.resolve("profiles.d/" + profile + ".json");
  }

  Path launcher(String name) {
    return code.resolve("bin").resolve(name);
  }

  Path settings() {
    return root.resolve("config.json");
  }

  Path token(String store) {
    return home.resolve(".config/" + Names.check("store", store) + "/service-token");
  }

  /** A site's file in such a directory. */
  Path stored(String directory, SiteName site) throws IOException {
    return directory(directory).resolve(site + ".json");
  }

  /** A private directory in the home, made if need be. */
  Path directory(String name) throws IOException {
    return SafeFiles.privateDirectory(home.resolve(name));
  }
}
