package Shapes "A download, whose folder is not named after it"
end Shapes;
