"""Reading an edited spreadsheet, and merging it into a mod."""
