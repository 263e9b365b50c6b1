package securebrowser.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.common.ProfileName;
import securebrowser.common.SiteName;
import securebrowser.common.TrustedFiles;
import securebrowser.common.UserText;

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
    for (String name : TrustedFiles.jsonNamesIn(layout.sites())) {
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

  /**
   * The origin that a broken site file names, if the file mentions rules. It may not even be JSON.
   */
  public Optional<Origin> ruledOriginIn(String brokenSite) {
    try {
      String text =
          UserText.decode(
              TrustedFiles.readCapped(
                  layout.sites().resolve(brokenSite + ENDING), TrustedFiles.MAX_BYTES));
      Matcher origin = Pattern.compile("\\borigin\\W+(https?://[^\\s\"']+)").matcher(text);
      return Pattern.compile("(?i)\\b(rule|write)s?\\b").matcher(text).find() && origin.find()
          ? Urls.originOf(origin.group(1))
          : Optional.empty();
    } catch (IOException | Failure unreadable) {
      return Optional.empty();
    }
  }

  /** The built-in profiles and those with a file, which may be broken. */
  public SortedSet<String> profileNames() {
    SortedSet<String> names = TrustedFiles.jsonNamesIn(layout.profiles());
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

  /** config.json. Its keys too are checked by those who use them. */
  public UserJson settings() {
    return orEmpty(layout.settings(), TrustedFiles.read(layout.settings()));
  }

  /** The program that is told when a request waits for a person. */
  public Optional<Path> notifier() {
    return settings()
        .get("notify")
        .optional(
            text -> {
              if (!text.startsWith("/") || text.contains("\0")) {
                throw new Failure("must be the absolute path of a program");
              }
              return Path.of(text);
            });
  }

  public SortedMap<String, Store> stores() {
    return Store.parseAll(settings().get("stores"));
  }

  /** Checks a site's file and its references. Returns the warnings about those. */
  public List<String> check(SiteName name, StoreReferences references) {
    site(name);
    return references.check(UserJson.parse(fileOf(name).toString(), siteFile(name)));
  }

  /** The profile that a session gets when it asks for {@code wanted}. */
  public ProfileName choose(Optional<ProfileName> wanted) {
    UserJson settings = settings();
    return ProfileName.choose(
        wanted,
        settings.get("default_profile").optional(ProfileName::new),
        settings.get("force_profile").flag(false));
  }

  private static UserJson orEmpty(Path file, Optional<byte[]> content) {
    return UserJson.parse(file.toString(), content.orElse("{}".getBytes(UTF_8)));
  }
}
