package securebrowser.viewer;

/**
 * What the viewer says about the page in the picture.
 *
 * @param origin empty if there is no page
 * @param registered whether a password may be typed on that origin
 * @param control whether the person's input goes to the page without a take-over
 */
public record Caption(String heading, String origin, boolean registered, boolean control) {}
