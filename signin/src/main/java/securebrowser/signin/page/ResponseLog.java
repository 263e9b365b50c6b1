package securebrowser.signin.page;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.Request;
import com.microsoft.playwright.Response;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import securebrowser.common.BrowserState;
import securebrowser.common.Origin;
import securebrowser.config.Site;
import securebrowser.config.Urls;
import securebrowser.signin.carry.DataCalls;
import securebrowser.signin.carry.SetCookie;
import securebrowser.signin.carry.Sources;

/** What a window's responses showed: who set which cookie, and which data calls were refused. */
final class ResponseLog {
  private static final List<String> DATA = List.of("xhr", "fetch", "eventsource");

  private record Answer(Origin from, Response response) {}

  private final Site site;
  private final BrowserState initial;
  private final List<Answer> unread = new ArrayList<>();
  private final Set<Request> unanswered = new LinkedHashSet<>();
  private final List<SetCookie> cookies = new ArrayList<>();
  private final Set<Origin> documents = new LinkedHashSet<>();
  private final Set<DataCalls.Address> served = new HashSet<>();
  private final Set<DataCalls.Address> refused = new HashSet<>();

  /** {@code initial} is the state that the context began with. */
  ResponseLog(BrowserContext context, Site site, BrowserState initial) {
    this.site = site;
    this.initial = initial;
    context.onRequest(unanswered::add);
    context.onResponse(this::answered);
    context.onRequestFailed(this::failed);
  }

  DataCalls dataCalls() {
    return new DataCalls(Set.copyOf(served), Set.copyOf(refused));
  }

  /** Where the items of {@code state} came from. */
  Sources sourcesOf(BrowserState state) {
    // Each response costs a round trip, so only those are read that could have set a cookie of the
    // site.
    BrowserState atSite = state.filter(item -> item.belongsTo(site.origin()));
    for (Answer answer : List.copyOf(unread)) {
      if (atSite.items().stream().anyMatch(item -> item.belongsTo(answer.from()))) {
        unread.remove(answer);
        cookies.addAll(cookiesOf(answer));
      }
    }
    // A response that Chromium blocks, or has not yet reported, still sets its cookies.
    Set<Origin> suspects = new LinkedHashSet<>(documents);
    unanswered.forEach(request -> Urls.originOf(request.url()).ifPresent(suspects::add));
    return new Sources(site, initial, List.copyOf(cookies), List.copyOf(suspects));
  }

  private void answered(Response response) {
    unanswered.remove(response.request());
    String type = response.request().resourceType();
    Optional<Origin> from = Urls.originOf(response.url());
    boolean document = type.equals("document");
    from.filter(any -> document).ifPresent(documents::add);
    // Another host can set a cookie with a picture; the site's own are not worth reading.
    from.filter(origin -> !origin.equals(site.origin()) || document || DATA.contains(type))
        .ifPresent(origin -> unread.add(new Answer(origin, response)));
    if (response.ok()) {
      note(response.request(), served);
    } else if (response.status() / 100 == 4) {
      note(response.request(), refused);
    }
  }

  // A refusal that lacks CORS headers, or leads to a sign-in page that does, arrives as a failure.
  private void failed(Request request) {
    if (!String.valueOf(request.failure()).contains("ERR_ABORTED")) {
      note(request, refused);
    }
  }

  private static void note(Request request, Set<DataCalls.Address> outcome) {
    if (request.redirectedFrom() != null) {
      note(request.redirectedFrom(), outcome);
    } else if (DATA.contains(request.resourceType())) {
      DataCalls.Address.of(request.url()).ifPresent(outcome::add);
    }
  }

  private static List<SetCookie> cookiesOf(Answer answer) {
    try {
      return answer.response().headersArray().stream()
          .filter(header -> header.name.equalsIgnoreCase("set-cookie"))
          .map(header -> SetCookie.parse(answer.from(), header.value))
          .toList();
    } catch (PlaywrightException popUpClosed) {
      // Sources does not take an unexplained cookie for the site's.
      return List.of();
    }
  }
}
