/**
 * Decides what a page means: where its sign-in form is, what opens it, and whether it shows an
 * account. Everything here works on a {@link securebrowser.pages.Survey}, which is plain data, so
 * it needs no browser. A page can lie in its survey, so nothing here decides where a secret may go.
 *
 * <p>{@link securebrowser.pages.Selectors} names an element for a lesson or a saved flow.
 */
@NullMarked
package securebrowser.pages;

import org.jspecify.annotations.NullMarked;
