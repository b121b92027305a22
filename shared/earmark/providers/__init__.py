"""Calls to hosted vendors: the text models, and the retries and limits that speech shares."""
