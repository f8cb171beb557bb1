"""Independence of counterfactuals under FFRCISTG and NPSEM-IE: `ask`, `models` and `table`."""
