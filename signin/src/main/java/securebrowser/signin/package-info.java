/**
 * One sign-in to one site. It runs as the login user, which can read neither a store nor a saved
 * login: the keeper that started it gives it this site's saved state, user name, password and one
 * code, and takes the result. It distrusts every page. Start at {@link
 * securebrowser.signin.SignInMain}.
 */
@NullMarked
package securebrowser.signin;

import org.jspecify.annotations.NullMarked;
