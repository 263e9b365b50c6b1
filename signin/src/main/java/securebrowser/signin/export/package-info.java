/**
 * Reads the session that a person has exported from their own browser. {@link
 * securebrowser.signin.export.Export} tells the formats apart, and keeps what may be the site's.
 * The text is a secret, so no error quotes it. Nothing here needs a browser, or runs a command.
 */
@NullMarked
package securebrowser.signin.export;

import org.jspecify.annotations.NullMarked;
