package securebrowser.common.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.SiteName;
import securebrowser.common.json.UserJson;
import securebrowser.common.os.TrustedFiles;

/** The settings of one install. Each method reads the files anew, so an edit needs no restart. */
public record Config(Layout layout) {
  private static final String ENDING = ".json";
  private static final String SCHEMA = "site.schema";

  /** The sites that can be used, and what is wrong with each of the others, by name. */
  public record Sites(List<Site> usable, Map<String, String> broken) {
    public List<Site> of(ProfileName profile) {
      return usable.stream()
          .filter(site -> site.profile().value().equals(profile.value()))
          .toList();
    }
  }

  public Site site(SiteName name) {
    return Site.parse(name, fileOf(name).toString(), siteFile(name));
  }

  public byte[] siteFile(SiteName name) {
    return TrustedFiles.read(fileOf(name))
        .orElseThrow(
            () -> new Failure("unknown site; add it with: sudo secure-browser site add " + name));
  }

  public Path fileOf(SiteName name) {
    return layout.sites().resolve(name + ENDING);
  }

  public Path fileOf(ProfileName name) {
    return layout.profiles().resolve(name + ENDING);
  }

  public Sites sites() {
    Sites sites = new Sites(new ArrayList<>(), new TreeMap<>());
    for (String name : namesIn(layout.sites())) {
      try {
        if (!name.equals(SCHEMA)) {
          sites.usable().add(site(new SiteName(name)));
        }
      } catch (Failure e) {
        sites.broken().put(name, Failure.describe(e));
      }
    }
    return sites;
  }

  /** The built-in profiles and those with a file, which may be broken. */
  public SortedSet<String> profileNames() {
    SortedSet<String> names = namesIn(layout.profiles());
    names.addAll(List.of(ProfileName.DEFAULT.value(), ProfileName.ANONYMOUS.value()));
    return names;
  }

  /** A profile's file. Its keys are checked by those who start a browser with it. */
  public UserJson profileFile(ProfileName name) {
    Optional<byte[]> content = TrustedFiles.read(fileOf(name));
    if (content.isEmpty() && !name.isDefault() && !name.isAnonymous()) {
      throw new Failure("unknown profile " + name + "; list them with: secure-browser profile ls");
    }
    return orEmpty(fileOf(name), content);
  }

  /** config.json, likewise. */
  public UserJson settings() {
    return orEmpty(layout.settings(), TrustedFiles.read(layout.settings()));
  }

  /** The profile that a session gets when it asks for {@code wanted}. */
  public ProfileName choose(Optional<ProfileName> wanted) {
    UserJson settings = settings();
    ProfileName standard =
        settings.get("default_profile").optional(ProfileName::new).orElse(ProfileName.DEFAULT);
    ProfileName chosen = wanted.orElse(standard);
    if (settings.get("force_profile").flag(false) && !chosen.value().equals(standard.value())) {
      throw new Failure(
          "force_profile in config.json allows only the profile "
              + standard
              + "; leave out --profile");
    }
    return chosen;
  }

  /** The names of a directory's JSON files, without the ending. */
  public static SortedSet<String> namesIn(Path directory) {
    SortedSet<String> names = new TreeSet<>();
    String[] files = new File(directory.toString()).list();
    for (String file : files == null ? new String[0] : files) {
      if (file.endsWith(ENDING) && !file.startsWith(".")) {
        names.add(file.substring(0, file.length() - ENDING.length()));
      }
    }
    return names;
  }

  private static UserJson orEmpty(Path file, Optional<byte[]> content) {
    return UserJson.parse(file.toString(), content.orElse("{}".getBytes(UTF_8)));
  }
}
