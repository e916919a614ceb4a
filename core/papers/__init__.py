"""Papers: the document type, file readers, search services and de-duplication."""
