<notebook><line><w base="goose">Geese</w> <w>fly</w></line></notebook>
