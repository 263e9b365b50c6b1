/**
 * The gate's end of the browser. Runs as the secrets user, and distrusts the browser user: it gets
 * the session over a pipe, and its replies are capped data that never name a path. Start at {@link
 * securebrowser.gate.browser.AgentBrowser}.
 */
@NullMarked
package securebrowser.gate.browser;

import org.jspecify.annotations.NullMarked;
