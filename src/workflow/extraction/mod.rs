//! Reading text, labelled fields and tables across pages.
