package securebrowser.signin.carry;

import securebrowser.common.BrowserState;

/**
 * What came of loading the site in a fresh context with some state.
 *
 * @param unsure the page looked neither signed in nor signed out
 * @param state that state with the values that the load rotated, and with what the site itself
 *     added
 */
public record Trial(boolean signedIn, boolean unsure, BrowserState state, DataCalls calls) {}
