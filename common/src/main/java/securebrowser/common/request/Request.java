package securebrowser.common.request;

import static securebrowser.common.request.Request.Turn.GATE;
import static securebrowser.common.request.Request.Turn.NEW_GATE;
import static securebrowser.common.request.Request.Turn.NEW_SIGN_IN;
import static securebrowser.common.request.Request.Turn.OVER;
import static securebrowser.common.request.Request.Turn.SIGN_IN;
import static securebrowser.common.request.Request.Turn.WATCH;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import securebrowser.common.ProfileName;
import securebrowser.common.SiteName;
import securebrowser.common.json.StoredFiles;
import securebrowser.common.request.Messages.Briefing;
import securebrowser.common.request.Messages.Code;
import securebrowser.common.request.Messages.GateEvent;
import securebrowser.common.request.Messages.None;
import securebrowser.common.request.Messages.ProvedLogin;
import securebrowser.common.request.Messages.Rotation;
import securebrowser.common.request.Messages.Sites;
import securebrowser.common.request.Messages.Stopped;
import securebrowser.common.request.Messages.Trail;
import securebrowser.common.request.Messages.Typed;
import securebrowser.common.state.BrowserState;
import securebrowser.common.state.SavedLogins;

/**
 * The one table of what a child may ask of its keeper. A request that is not in it, is too large,
 * is malformed or comes out of turn ends the child. No row names a secret, and none chooses a
 * profile or a site to read: the keeper takes those from its own arguments.
 *
 * @param turn when it may be asked
 * @param then the turn once it has been answered
 * @param once whether it is answered only once
 * @param maxBytes the size limit of the question
 */
public record Request<Q, A>(
    String name,
    Turn turn,
    Turn then,
    boolean once,
    int maxBytes,
    Class<Q> question,
    Class<A> answer) {
  /** Where a conversation stands. */
  public enum Turn {
    NEW_SIGN_IN,
    SIGN_IN,
    NEW_GATE,
    GATE,
    WATCH,
    OVER
  }

  private static final int SMALL = 4 << 10;
  private static final int LARGE = StoredFiles.MAX_BYTES;
  private static final Map<String, Request<?, ?>> TABLE = new LinkedHashMap<>();

  // A sign-in, which is bound to one site.
  public static final Request<None, Briefing> BEGIN =
      step("begin", NEW_SIGN_IN, SIGN_IN, SMALL, None.class, Briefing.class);
  public static final Request<None, String> SIGN_IN_PROXY = once("sign-in-proxy", String.class);
  public static final Request<None, String> USERNAME = once("username", String.class);
  public static final Request<None, String> PASSWORD = once("password", String.class);
  public static final Request<None, Code> CODE = once("code", Code.class);
  public static final Request<None, Typed> HAND_OFF_LINE =
      any("hand-off-line", SIGN_IN, None.class, Typed.class);
  public static final Request<None, None> CLOSE_OWN_SCRIPT = once("close-own-script", None.class);
  public static final Request<BrowserState, None> CONFIRM =
      step("confirm", SIGN_IN, OVER, LARGE, BrowserState.class, None.class);
  public static final Request<ProvedLogin, None> SAVE =
      step("save", SIGN_IN, OVER, LARGE, ProvedLogin.class, None.class);
  public static final Request<Stopped, None> STOP =
      step("stop", SIGN_IN, OVER, LARGE, Stopped.class, None.class);

  // A gate, which is bound to one profile.
  public static final Request<ProfileName, None> HELLO =
      step("hello", NEW_GATE, GATE, SMALL, ProfileName.class, None.class);
  public static final Request<None, String> STAMP = any("stamp", GATE, None.class, String.class);
  public static final Request<None, SavedLogins> LOAD =
      any("load", GATE, None.class, SavedLogins.class);
  public static final Request<Rotation, None> ROTATE =
      step("rotate", GATE, GATE, LARGE, Rotation.class, None.class);
  public static final Request<SiteName, None> CLOSE_SCRIPT =
      any("close-script", GATE, SiteName.class, None.class);
  public static final Request<String, Boolean> IS_PASSWORD =
      any("is-password", GATE, String.class, Boolean.class);
  public static final Request<None, String> GATE_PROXY =
      any("gate-proxy", GATE, None.class, String.class);
  public static final Request<None, Sites> SITES = any("sites", GATE, None.class, Sites.class);
  public static final Request<GateEvent, None> RECORD =
      any("record", GATE, GateEvent.class, None.class);
  public static final Request<SiteName, None> LOGIN =
      any("login", GATE, SiteName.class, None.class);
  public static final Request<None, Typed> LOGIN_RESULT =
      any("login-result", GATE, None.class, Typed.class);
  public static final Request<None, None> LOGIN_CANCEL =
      any("login-cancel", GATE, None.class, None.class);

  // A person's live view.
  public static final Request<None, Trail> TRAIL = any("trail", WATCH, None.class, Trail.class);
  public static final Request<Long, None> ENDED = any("ended", WATCH, Long.class, None.class);
  public static final Request<None, Typed> WATCH_LINE =
      any("watch-line", WATCH, None.class, Typed.class);

  public static Optional<Request<?, ?>> named(String name) {
    return Optional.ofNullable(TABLE.get(name));
  }

  private static <A> Request<None, A> once(String name, Class<A> answer) {
    return listed(new Request<>(name, SIGN_IN, SIGN_IN, true, SMALL, None.class, answer));
  }

  private static <Q, A> Request<Q, A> any(
      String name, Turn turn, Class<Q> question, Class<A> answer) {
    return step(name, turn, turn, SMALL, question, answer);
  }

  private static <Q, A> Request<Q, A> step(
      String name, Turn turn, Turn then, int maxBytes, Class<Q> question, Class<A> answer) {
    return listed(new Request<>(name, turn, then, false, maxBytes, question, answer));
  }

  private static <Q, A> Request<Q, A> listed(Request<Q, A> request) {
    TABLE.put(request.name(), request);
    return request;
  }
}
