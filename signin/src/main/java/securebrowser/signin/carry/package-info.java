/**
 * Chooses what of the sign-in browser's state is carried to the agent: the site's own, and another
 * host's only where the site is proved not to work without it. {@link
 * securebrowser.signin.carry.Sources} tells whose an item is, and {@link
 * securebrowser.signin.carry.Narrowing} runs the trials. Nothing here needs a browser.
 */
@NullMarked
package securebrowser.signin.carry;

import org.jspecify.annotations.NullMarked;
