/**
 * How a browser is set up and given a login, for sign-in and browsing alike. It runs as the login
 * user, the gate user and the caller, on settings that only root can change. Start at {@link
 * securebrowser.config.browser.Profile}.
 */
@NullMarked
package securebrowser.config.browser;

import org.jspecify.annotations.NullMarked;
