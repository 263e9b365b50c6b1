/**
 * Decides what a page means: where its sign-in form is, what opens it, and whether it shows an
 * account. Everything here works on a {@link securebrowser.survey.Survey}, which is plain data, so
 * it needs no browser. A page can lie in its survey, so nothing here decides where a secret may go.
 */
@NullMarked
package securebrowser.survey;

import org.jspecify.annotations.NullMarked;
