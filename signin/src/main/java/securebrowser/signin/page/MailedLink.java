package securebrowser.signin.page;

import static java.util.stream.Collectors.toSet;

import com.microsoft.playwright.PlaywrightException;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import securebrowser.common.BrowserState;
import securebrowser.common.Failure;
import securebrowser.common.Messages.ProvedLogin;
import securebrowser.common.Origin;
import securebrowser.config.Site;
import securebrowser.config.Urls;
import securebrowser.pages.Control;
import securebrowser.pages.Finding;
import securebrowser.pages.Notices;
import securebrowser.pages.Pace;
import securebrowser.signin.plan.Remedies;
import securebrowser.signin.plan.Situation;

/**
 * Finishes a sign-in with a link that the caller passes in. The agent may have chosen that link,
 * and no rules apply in this browser. So it is opened only while the window is signed out, nothing
 * is typed after it, and its redirects are followed only until there is a login.
 */
public final class MailedLink {
  private static final int MAX_REDIRECTS = 10;

  private final Site site;
  private final Window window;
  private final LoginExtractor extractor;
  private final Supplier<Optional<ProvedLogin>> proof;
  private final Credentials credentials;
  private boolean opened;

  public MailedLink(
      Site site, Window window, LoginExtractor extractor, Filler filler, Credentials credentials) {
    this.site = site;
    this.window = window;
    this.extractor = extractor;
    this.proof = () -> extractor.atCheckUrl(window, filler.password());
    this.credentials = credentials;
  }

  /** From then on, nobody knows whose account the window has. */
  public boolean wasOpened() {
    return opened;
  }

  /** Empty until a link has come. Meanwhile the page may go on by itself. */
  Optional<ProvedLogin> poll(Situation now) {
    window.keepWaiting();
    Set<Origin> origins = originsFor(now);
    return credentials
        .link(origins)
        .map(link -> earlierLogin(now).orElseGet(() -> open(link, origins)));
  }

  /** A provider that has already let us through would take the link as from its account. */
  private Set<Origin> originsFor(Situation now) {
    boolean passedAProvider =
        now.capabilities().remembered()
            || now.progress().moves().stream().anyMatch(made -> !made.page().isOn(site.origin()));
    return site.origins().stream()
        .filter(it -> !passedAProvider || it.equals(site.origin()) || now.page().isOn(it))
        .collect(toSet());
  }

  // On a provider's page there is none, and a proof would start the site's request anew.
  private Optional<ProvedLogin> earlierLogin(Situation now) {
    return now.page().isOn(site.origin()) ? loginIfAny("opened") : Optional.empty();
  }

  /** Fails where the proof cannot tell, and says that the link was not {@code used}. */
  private Optional<ProvedLogin> loginIfAny(String used) {
    Optional<ProvedLogin> login = proof.get();
    if (login.isEmpty() && extractor.finding().is(Finding.Verdict.UNSURE)) {
      throw new NeedsHuman(
          "the link was not %s, since the browser may be signed in already; name a page of the account with: %s"
              .formatted(used, site.setCommand("check_url", "URL")));
    }
    return login;
  }

  private ProvedLogin open(SignInLink link, Set<Origin> origins) {
    opened = true;
    credentials.withhold(link);
    try {
      return follow(link, origins)
          .or(this::awaitFirstTab)
          .orElseThrow(
              () ->
                  new NeedsHuman(
                      "no account showed after the link: it may be spent, or lead to a further"
                          + " step. Log in again, and pass the newest link unopened. If the account"
                          + " is not at "
                          + site.origin()
                          + "/, first run: "
                          + site.setCommand("check_url", "URL")));
    } catch (PlaywrightException pageGone) {
      throw new Failure("the link's page closed or crashed; log in again");
    }
  }

  private Optional<ProvedLogin> follow(SignInLink link, Set<Origin> origins) {
    try (LinkTab tab = new LinkTab(window, origins)) {
      String url = link.url();
      for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
        BrowserState before = sitesState();
        tab.visit(url);
        Optional<ProvedLogin> login = settle(tab, url, before);
        if (login.isPresent() || tab.redirect().isEmpty()) {
          return login;
        }
        url = tab.redirect().get();
        Optional<Origin> next = Urls.originOf(url);
        if (next.filter(origins::contains).isEmpty()) {
          throw new Failure(
              next.filter(site.origins()::contains).isPresent()
                  ? "the link leads to a provider that may be signed in; pass it in the viewer of --human"
                  : new Remedies(site).mismatch("the link's redirect", next));
        }
      }
      throw new Failure("the link leads through more than " + MAX_REDIRECTS + " redirects");
    }
  }

  /** Only the site's own page is trusted with a click. */
  private Optional<ProvedLogin> settle(LinkTab tab, String url, BrowserState before) {
    BooleanSupplier left = () -> tab.redirect().isPresent();
    Optional<PageState> page = await(PageState::isOver, left);
    // A provider can sign us in only by a cookie that the site gets too.
    if (!Urls.originOf(url).equals(Optional.of(site.origin()))
        && sitesState().changedSince(before).isEmpty()) {
      return Optional.empty();
    }
    Optional<ProvedLogin> login = loginIfAny("followed");
    Optional<Control> button =
        page.map(PageState::survey)
            .filter(it -> it.isOn(site.origin()))
            .flatMap(it -> new Notices(it).confirmation());
    if (login.isPresent() || button.isEmpty()) {
      return login;
    }
    window.acting();
    Window.click(page.orElseThrow().page().field(button.get()).element());
    window.acted();
    await(PageState::isOver, left);
    return loginIfAny("followed");
  }

  private BrowserState sitesState() {
    return window.state().filter(item -> item.belongsTo(site.origin()));
  }

  /** Some sites sign in the tab that asked, which polls for that. */
  private Optional<ProvedLogin> awaitFirstTab() {
    window.acted();
    await(it -> it.pace() == Pace.STALE || !new Notices(it.survey()).linkWasSent(), () -> false);
    return proof.get();
  }

  /** The page once it has settled in the {@code wanted} state; empty if it has {@code left}. */
  private Optional<PageState> await(Predicate<PageState> wanted, BooleanSupplier left) {
    while (!window.isOverdue() && !left.getAsBoolean()) {
      try {
        Optional<PageState> look = window.look(Pace.SETTLED).filter(wanted);
        if (look.isPresent()) {
          return look.filter(any -> !left.getAsBoolean());
        }
      } catch (PlaywrightException pageChanged) {
        // The next look has the new one.
      }
    }
    return Optional.empty();
  }
}
