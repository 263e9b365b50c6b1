package securebrowser.signin.page;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.gson.JsonParser;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Frame;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import securebrowser.common.Messages;
import securebrowser.common.Records;
import securebrowser.config.Site;
import securebrowser.config.json.Trees;

/**
 * Chromium's virtual authenticator, in the sign-in's window only. It is empty except while it
 * answers one request of a page on a registered origin. Chromium itself checks that the passkey
 * belongs to that origin; Playwright's own authenticator would take the page's word for it.
 */
public final class Authenticator {
  private static final String REQUEST = "window[Symbol.for('secure-browser')]?.passkey";
  private static final String BUILT_IN = "internal";

  /** A passkey as the keeper stores it for us. One made {@code byHand} may be of any account. */
  private record Key(String transport, ObjectNode credential, Optional<Boolean> byHand) {}

  /** One page's connection, and the authenticator that is plugged into it. */
  private static final class Device {
    private final CDPSession session;
    private String id = "";

    Device(Page page) {
      session = page.context().newCDPSession(page);
      send("enable", Trees.object());
      plugIn(BUILT_IN, false);
    }

    /**
     * Replaces the authenticator by an empty one. One that nobody {@code touches} never answers.
     */
    void plugIn(String transport, boolean touches) {
      if (!id.isEmpty()) {
        send("removeVirtualAuthenticator", naming());
      }
      ObjectNode options =
          Trees.object()
              .put("protocol", "ctap2")
              .put("transport", transport)
              .put("hasResidentKey", true)
              .put("hasUserVerification", true)
              .put("isUserVerified", true)
              .put("automaticPresenceSimulation", touches);
      id =
          send("addVirtualAuthenticator", Trees.object().set("options", options))
              .path("authenticatorId")
              .asText();
    }

    ObjectNode naming() {
      return Trees.object().put("authenticatorId", id);
    }

    JsonNode send(String method, JsonNode params) {
      return Trees.parse(
          String.valueOf(
              session.send(
                  "WebAuthn." + method,
                  JsonParser.parseString(Trees.text(params)).getAsJsonObject())));
    }
  }

  private final Supplier<Site> site;
  private final Consumer<JsonNode> keep;
  private final List<Key> keys = new ArrayList<>();
  private final Map<Page, Device> devices = new HashMap<>();
  private boolean byHand;
  private boolean signed;

  /** {@code keep} stores a passkey that a person has enrolled. */
  public Authenticator(
      Supplier<Site> site, List<Messages.Passkey> stored, Consumer<JsonNode> keep) {
    this.site = site;
    this.keep = keep;
    for (Messages.Passkey passkey : stored) {
      Key key = Records.read(passkey.key(), Key.class);
      key.credential().put("signCount", passkey.count());
      keys.add(key);
    }
  }

  public boolean hasPasskey() {
    return !keys.isEmpty();
  }

  /** Whether a passkey names its account, so that no user name need come before it. */
  public boolean canStandAlone() {
    return keys.stream().anyMatch(key -> key.credential().path("isResidentCredential").asBoolean());
  }

  public boolean usedANamelessKey() {
    return signed && keys.stream().anyMatch(key -> key.byHand().isPresent());
  }

  public void enrolsByHand(boolean unknownAccount) {
    byHand = unknownAccount;
  }

  /** Lets a page see that there is an authenticator; some offer passkeys only then. */
  void announce(Page page) {
    deviceOf(page);
  }

  /** Answers a request for a passkey. With none that fits, the page is told so. */
  void sign(Frame frame) {
    new Typist(site.get()).checkFrames(frame);
    signed = true;
    String transport = keys.stream().findFirst().map(Key::transport).orElse(BUILT_IN);
    answer(
        frame,
        transport,
        device -> {
          Set<JsonNode> accounts = new HashSet<>();
          for (Key key : keys) {
            ObjectNode credential = key.credential();
            // An authenticator holds one such passkey for each account, and ours come newest first.
            if (!credential.path("isResidentCredential").asBoolean()
                || accounts.add(
                    Trees.array()
                        .add(credential.path("rpId"))
                        .add(credential.path("userHandle")))) {
              device.send("addCredential", device.naming().set("credential", credential));
            }
            credential.put("signCount", credential.path("signCount").asInt() + 1);
          }
        });
  }

  /** Makes a passkey, and has it stored. Returns whether it did. */
  boolean enrol(Frame frame) {
    new Typist(site.get()).checkFrames(frame);
    String transport =
        Boolean.TRUE.equals(frame.evaluate(REQUEST + "?.roaming")) ? "usb" : BUILT_IN;
    JsonNode made = answer(frame, transport, empty -> {});
    for (JsonNode credential : made) {
      Key key =
          new Key(transport, (ObjectNode) credential, Optional.of(true).filter(any -> byHand));
      keep.accept(Records.tree(key));
      keys.add(0, key);
    }
    return !made.isEmpty();
  }

  /**
   * Releases the frame's request, and returns the credentials that the authenticator then holds.
   */
  private JsonNode answer(Frame frame, String transport, Consumer<Device> load) {
    Device device = deviceOf(frame.page());
    device.plugIn(transport, true);
    try {
      load.accept(device);
      try {
        frame.evaluate(REQUEST + "?.release().then(() => {})");
      } catch (PlaywrightException pageMovedOn) {
        // It has its answer.
      }
      return device.send("getCredentials", device.naming()).path("credentials");
    } finally {
      device.plugIn(BUILT_IN, false);
    }
  }

  private Device deviceOf(Page page) {
    return devices.computeIfAbsent(page, Device::new);
  }
}
