// Runs the present game for 500 generations, and saves its population as CSV for a spreadsheet.
//
//     foxlife script population-csv.rhai --random 30 soup.csv

const GENERATIONS = 500;

let path = args().get(0) ?? putFile("Save the figures as:", "population.csv", ["csv"]);
if path == () {
    return;
}

let csv = `generation,population
${generation()},${population()}
`;
for step in 0..GENERATIONS {
    generate();
    csv += `${generation()},${population()}` + "\n";
}

writeText(path, csv);
say(`Saved ${GENERATIONS} generations in ${path}.`);
