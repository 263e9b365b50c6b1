/**
 * Finds sign-in forms, types into them and judges the result. Runs as the secrets user, and
 * distrusts every page and frame that is not on one of the site's origins. {@link
 * securebrowser.login.page.Steps} is the loop; only {@code Typist} gives a page a secret.
 */
@NullMarked
package securebrowser.login.page;

import org.jspecify.annotations.NullMarked;
