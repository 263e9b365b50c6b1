/**
 * Works out a site file's keys from what a person did. It is pure, and all that it is told of a
 * page is that page's own word. Start at {@link securebrowser.signin.teach.LessonBuilder}.
 */
@NullMarked
package securebrowser.signin.teach;

import org.jspecify.annotations.NullMarked;
