package securebrowser.signin.plan;

import java.util.Optional;
import securebrowser.pages.Choices;
import securebrowser.pages.Control;
import securebrowser.pages.Form;

/** What to do next about a page. */
public sealed interface Move {
  Move WAIT = new Wait();
  Move PROVE = new Prove();
  Move PASSKEY = new UsePasskey();
  Move RESTART = new Restart();

  /** Look again. */
  record Wait() implements Move {}

  /** Try the window's state in a fresh one. */
  record Prove() implements Move {}

  /** Answer the page's request for a passkey. */
  record UsePasskey() implements Move {}

  /** Go back to {@code login_url}. */
  record Restart() implements Move {}

  /** Take one of the site file's steps. */
  record Take(int step, Control control) implements Move {}

  /** A {@code guess} says nothing of signing in. */
  record Click(Control control, boolean guess) implements Move {}

  /** Choose a way to sign in. */
  record Pick(Choices.Way way, Choices.Offer offer) implements Move {}

  /** Give a field the focus, to see whether it turns into a password field. */
  record Touch(Control control) implements Move {}

  /** Fill in a form and send it. */
  record Send(Form form) implements Move {}

  /** Send the form of a field that a step has filled. */
  record Submit(Control field) implements Move {}

  /** Give up, unless one last proof succeeds. */
  record Stop(Lack lack, Optional<Control> field) implements Move {
    Stop(Lack lack) {
      this(lack, Optional.empty());
    }
  }

  /** What we would need to go on. */
  enum Lack {
    /** Nothing that we know of: the page must tell. */
    UNKNOWN,
    SECRETS,
    FIELD,
    CODE,
    SENT_CODE,
    PASSKEY
  }
}
