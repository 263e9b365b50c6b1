/**
 * The sign-in as a state machine. {@link securebrowser.pages.Reading} says which state a page is,
 * {@link securebrowser.signin.plan.Planner} picks the next move, and {@link
 * securebrowser.signin.plan.Diagnosis} words the end. All are pure functions of surveys: they need
 * no browser, read no clock and hold no secret.
 */
@NullMarked
package securebrowser.signin.plan;

import org.jspecify.annotations.NullMarked;
