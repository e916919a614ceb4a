def calibrated(tables, tokens):
    return tables
