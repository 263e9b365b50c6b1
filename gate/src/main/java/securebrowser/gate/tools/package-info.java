/**
 * What each allowed tool does. Runs as the secrets user; arguments have been checked against the
 * tool's schema, but URLs, paths and script are still the client's. Start at {@link
 * securebrowser.gate.tools.Tools}.
 */
@NullMarked
package securebrowser.gate.tools;

import org.jspecify.annotations.NullMarked;
