package securebrowser.pages;

import securebrowser.config.Resources;

/** The scripts that give a field a secret. */
public final class Typing {
  /** Gives every origin to which a field's content can go. */
  public static final String DESTINATIONS = Resources.text(Typing.class, "destinations.js");

  /**
   * Takes a field and {@code {text, origins}}, with a selector that it {@code fits} if need be.
   * Gives "", "lost", "unfit", "altered", or the origin that stopped it.
   */
  public static final String TYPE =
      "(field, what) => (\n%s)(field, what, \n%s)"
          .formatted(Resources.text(Typing.class, "type.js"), DESTINATIONS);

  private Typing() {}
}
