package securebrowser.relay;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import securebrowser.common.Origin;
import securebrowser.common.SafeFiles;
import securebrowser.config.Urls;

/**
 * Keeps a page from addresses that are nearer than its own, except by loading them in a tab.
 * Chromium has this check, but skips it behind any proxy.
 *
 * <p>The relay sees connections and not who uses them. The browser can hold each request and name
 * its sender, which is called guarding here. That costs time, so it begins only with the first
 * connection that leaves loopback. It must not begin later: a page that is older than the guard
 * could slip a request past it.
 */
final class LocalNetwork {
  private static final int MAX_NOTES = 10;
  private static final List<String> YES = List.of("yes");

  /** The questions that only the browser can answer. */
  interface Browser {
    List<String> ask(String question) throws IOException;

    /** Empty if the browser does not answer. */
    default List<String> tryAsk(String question) {
      try {
        return ask(question);
      } catch (IOException noAnswer) {
        return List.of();
      }
    }

    default boolean confirms(String question) {
      return tryAsk(question).equals(YES);
    }
  }

  private final Supplier<NetworkPolicy> policy;
  private final Dialer dialer;
  private final Browser browser;
  private final boolean remote;
  private final AtomicReference<AddressSpace> first = new AtomicReference<>();
  // Origins nearer than the first space, which a tab has loaded or a near page has asked for.
  private final Set<Origin> opened = ConcurrentHashMap.newKeySet();
  private final Map<Origin, String> notes = new LinkedHashMap<>();
  private volatile boolean guarding;

  LocalNetwork(Supplier<NetworkPolicy> policy, Dialer dialer, Browser browser, boolean remote) {
    this.remote = remote;
    this.policy = policy;
    this.dialer = dialer;
    this.browser = browser;
  }

  /** Whether to connect for http or https. Returns only when it is safe to load a page there. */
  boolean admits(Origin to) throws IOException {
    if (!isOpenToTheCaller(to)) {
      return false;
    }
    AddressSpace space = dialer.spaceOf(to.host());
    first.compareAndSet(null, space);
    if (space != AddressSpace.LOOPBACK && !guarding) {
      if (!browser.ask("guard").equals(YES)) {
        return false;
      }
      guarding = true;
    }
    if (firstReaches(space) || opened.contains(to)) {
      return true;
    }
    if (browser.ask("loading " + to).equals(YES)) {
      opened.add(to);
      return true;
    }
    return refuse(to, space);
  }

  /** Of this host's own networks, a remote caller reaches only the origins that the owner named. */
  boolean isOpenToTheCaller(Origin to) throws IOException {
    Optional<String> refusal = remoteRefusal(to);
    refusal.ifPresent(words -> note(to, words));
    return refusal.isEmpty();
  }

  /** The same refusal, if it needs no name lookup. */
  Optional<String> plainRefusal(Origin to) {
    return Dialer.needsNoLookup(to.host())
        ? SafeFiles.orFail("read an address", () -> remoteRefusal(to))
        : Optional.empty();
  }

  private Optional<String> remoteRefusal(Origin to) throws IOException {
    return remote && !policy.get().names(to) && dialer.spaceOf(to.host()) != AddressSpace.PUBLIC
        ? Optional.of(
            to
                + " is refused: over an SSH key, the host's loopback, private and link-local addresses are closed. The owner can register it as a site, or list it in a profile's allowed_origins")
        : Optional.empty();
  }

  /** Whether any page may open a WebSocket there, so that the sender does not matter. */
  boolean admitsAnySocket(Origin to) throws IOException {
    AddressSpace space = dialer.spaceOf(to.host());
    return space == AddressSpace.PUBLIC || (firstReaches(space) && !guarding);
  }

  /** For wss, where the relay cannot read the sender: all who are opening one must be near. */
  boolean admitsEncryptedSocket(Origin to) throws IOException {
    return allReach(browser.ask("sockets " + to), to);
  }

  /** Whether there are senders, and each may reach {@code to}. An unknown one counts as public. */
  boolean allReach(List<String> senders, Origin to) throws IOException {
    AddressSpace space = dialer.spaceOf(to.host());
    return (!senders.isEmpty()
            && senders.stream().allMatch(sender -> spaceOfSender(sender).reaches(space)))
        || refuse(to, space);
  }

  /** Answers {@code public ORIGIN} and {@code may ORIGIN SENDER...} for a request that is held. */
  boolean answer(List<String> question) {
    Optional<Origin> to = question.stream().skip(1).findFirst().flatMap(Urls::originOf);
    if (to.isEmpty()) {
      return false;
    }
    if (policy.get().refusal(to.get(), false).isPresent()) {
      return true; // It will get no connection, and even looking up its name could carry data out.
    }
    try {
      if (question.get(0).equals("public")) {
        return dialer.spaceOf(to.get().host()) == AddressSpace.PUBLIC;
      }
      boolean permitted = allReach(question.subList(2, question.size()), to.get());
      if (permitted) {
        opened.add(to.get());
      }
      return permitted;
    } catch (IOException noAddress) {
      return false;
    }
  }

  /** Why requests were refused since the last call. */
  synchronized List<String> takeNotes() {
    List<String> taken = List.copyOf(notes.values());
    notes.clear();
    return taken;
  }

  private boolean firstReaches(AddressSpace space) {
    return first.get() != null && first.get().reaches(space);
  }

  private AddressSpace spaceOfSender(String sender) {
    return Urls.originOf(sender)
        .flatMap(origin -> dialer.knownSpaceOf(origin.host()))
        .orElse(AddressSpace.PUBLIC);
  }

  private boolean refuse(Origin to, AddressSpace space) {
    note(
        to,
        ("a request to %s is refused: that is a %s address, and the page that sent it is not"
                + " known to come from one. Open the address in a tab to use it")
            .formatted(to, space == AddressSpace.LOOPBACK ? "loopback" : "private-network"));
    return false;
  }

  private synchronized void note(Origin to, String words) {
    if (notes.size() < MAX_NOTES) {
      notes.put(to, words);
    }
  }
}
