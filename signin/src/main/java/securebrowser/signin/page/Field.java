package securebrowser.signin.page;

import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.Frame;
import securebrowser.survey.Control;

/** A control in the live page. Its frame is the browser's word, never the page's. */
record Field(Control control, Frame frame, ElementHandle element) {}
