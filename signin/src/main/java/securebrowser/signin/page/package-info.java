/**
 * Drives the browser: fills in sign-in forms and proves the result. Runs as the login user, and
 * distrusts every page and frame that is not on one of the site's origins. {@link
 * securebrowser.signin.page.Steps} is the loop; only {@code Typist} and {@code Authenticator} give
 * a page a secret.
 */
@NullMarked
package securebrowser.signin.page;

import org.jspecify.annotations.NullMarked;
